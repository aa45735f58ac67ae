"""The functions that change a campaign. Each checks the caller's rights, and writes by the journal."""
