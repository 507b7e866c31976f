"""The guided turns that Learn and the kiosk share."""
