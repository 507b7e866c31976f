"""The sandbox: chips and dice that players handle freely, with no rules to enforce."""
