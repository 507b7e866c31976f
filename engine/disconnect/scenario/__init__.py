"""The procedures of a Scenario, from picking it to winning it."""
