"""The steps of one Scenario, from picking it to winning it."""
