"""`region` defines a region and `inputs` what it can depend on. The rest declare each one."""
