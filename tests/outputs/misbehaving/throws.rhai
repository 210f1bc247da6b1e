print("::error::printed");
throw "a\x1b[mb\x07\x00]]><&\uffff\n  ::error::thrown ##[error]old </script><img src=x onerror=alert(1)>";
