skip("<script>alert(1)</script> | *not* here\n::error::skipped");
