"""What the readers of prep files say. It is plain text, to be escaped on its way into a message.

A function that lists things returns a tuple: one remark, or none when there is nothing to list.
"""
