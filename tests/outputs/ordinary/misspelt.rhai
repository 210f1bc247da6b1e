expect("a").to_contian("a");
