"""Limits on what connections may cost. Daphne by itself would accept and buffer without end.

Whatever depends on the inner workings of Twisted, Autobahn and Daphne's protocols is in this
package, and pyproject.toml has an upper bound for each of the three.
"""
