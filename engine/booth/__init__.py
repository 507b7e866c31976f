"""The two small games that only the kiosk plays. Their tables are never saved or shared."""
