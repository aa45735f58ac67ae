"""The live pages' regions. `region` and `inputs` define them, and the rest declare each one."""
