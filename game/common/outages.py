from django.db import InterfaceError, InternalError, OperationalError

DATABASE_AWAY = (OperationalError, InterfaceError, InternalError)
"""What a lost connection raises. The last is PostgreSQL ending a transaction that sat idle."""
