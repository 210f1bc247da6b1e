//! The themes that the matrices are made of, by their names in tm-themes.

export const DEFAULT = ["github-light", "github-dark"];

export const POPULAR = [
    "github-light", "github-dark", "dracula", "nord", "one-dark-pro", "monokai", "catppuccin-mocha",
    "solarized-light",
];

export const ALL = [
    "andromeeda", "aurora-x", "ayu-dark", "ayu-light", "ayu-mirage", "catppuccin-frappe",
    "catppuccin-latte", "catppuccin-macchiato", "catppuccin-mocha", "dark-plus", "dracula",
    "dracula-soft", "everforest-dark", "everforest-light", "github-dark", "github-dark-default",
    "github-dark-dimmed", "github-dark-high-contrast", "github-light", "github-light-default",
    "github-light-high-contrast", "gruvbox-dark-hard", "gruvbox-dark-medium", "gruvbox-dark-soft",
    "gruvbox-light-hard", "gruvbox-light-medium", "gruvbox-light-soft", "horizon", "horizon-bright",
    "houston", "kanagawa-dragon", "kanagawa-lotus", "kanagawa-wave", "laserwave", "light-plus",
    "material-theme", "material-theme-darker", "material-theme-lighter", "material-theme-ocean",
    "material-theme-palenight", "min-dark", "min-light", "monokai", "night-owl", "night-owl-light",
    "nord", "one-dark-pro", "one-light", "plastic", "poimandres", "red", "rose-pine",
    "rose-pine-dawn", "rose-pine-moon", "slack-dark", "slack-ochin", "snazzy-light",
    "solarized-dark", "solarized-light", "synthwave-84", "tokyo-night", "vesper", "vitesse-black",
    "vitesse-dark", "vitesse-light",
];
