export const KNOWN = #{ builtin: #{}, app: #{} };
