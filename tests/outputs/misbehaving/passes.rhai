record(#{ fine: true });
