"""Events and views as words, buttons and text boxes. Plain data: nothing here talks to Discord."""
