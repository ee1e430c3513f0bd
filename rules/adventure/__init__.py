"""Play with no GM, in an invented region whose secrets the bot keeps."""
