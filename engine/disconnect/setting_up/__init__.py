"""Before a Mission: Agents, the Game Master, the Mission and spending Experience."""
