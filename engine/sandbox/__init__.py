"""The free table: a kit of chips, dice, cups, pots, markers and a score pad, with no rules to enforce."""
