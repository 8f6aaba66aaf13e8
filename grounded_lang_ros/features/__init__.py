"""View to colour and shape vectors."""
