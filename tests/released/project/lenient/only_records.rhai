record(#{ only: "recorded" });
