"""The only writer of matches. People, the computer and the admin all come through here.

Each function thinks first, outside any transaction, and then saves in one short one.
"""
