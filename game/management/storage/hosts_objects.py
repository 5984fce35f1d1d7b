"""What a host has built on the tables in PostgreSQL, which a restore drops with them."""

import re

from django.db import DatabaseError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

# A view is made and given to its owner in one step, since it reads with its owner's rights.
_STATEMENTS = """WITH RECURSIVE ours AS (SELECT unnest(%s::regclass[])::oid AS oid),
    reached AS (
        SELECT oid, 0 AS depth FROM ours
        UNION SELECT ev_class, depth + 1 FROM reached
        JOIN pg_depend ON refobjid = reached.oid AND classid = 'pg_rewrite'::regclass
        JOIN pg_rewrite ON pg_rewrite.oid = objid AND ev_class <> reached.oid AND ev_type = '1'
    ),
    dropped AS (
        SELECT *, oid::regclass AS name, relkind = 'm' AS is_stored FROM pg_class
        JOIN (SELECT oid, max(depth) AS depth FROM reached GROUP BY oid) AS deepest USING (oid)
    ),
    rights AS (
        SELECT oid, '' AS columns, (aclexplode(relacl)).* FROM dropped
        UNION ALL SELECT attrelid, format(' (%%I)', attname), (aclexplode(attacl)).*
        FROM pg_attribute WHERE attrelid IN (SELECT oid FROM dropped) AND NOT attisdropped
    )
SELECT depth, 0, format(
        'CREATE %%1$sVIEW %%2$s%%3$s AS%%4$s%%5$s; ALTER %%1$sVIEW %%2$s OWNER TO %%6$s',
        CASE WHEN is_stored THEN 'MATERIALIZED ' END, name,
        ' WITH (' || array_to_string(reloptions, ', ') || ')', rtrim(pg_get_viewdef(oid), ';'),
        CASE WHEN is_stored THEN ' WITH NO DATA' END, relowner::regrole
    ) || CASE WHEN is_stored THEN '; REFRESH MATERIALIZED VIEW ' || name ELSE '' END
    FROM dropped WHERE depth > 0
UNION ALL SELECT depth, 1, format(
        'GRANT %%s%%s ON %%s TO %%s%%s', privilege_type, columns, name,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
        CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END
    ) FROM rights JOIN dropped USING (oid) WHERE grantee <> relowner AND NOT relrowsecurity
UNION ALL SELECT 0, 1, format(
        'ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname,
        pg_get_constraintdef(oid)
    ) FROM pg_constraint
    WHERE confrelid IN (SELECT oid FROM ours) AND conrelid NOT IN (SELECT oid FROM ours)
ORDER BY 1, 2"""
_ATTACHED = """SELECT indexdef FROM pg_indexes WHERE schemaname = current_schema()
UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
UNION ALL SELECT format('POLICY %I ON %I', policyname, tablename) FROM pg_policies"""


def read_hosts_objects(site: BaseDatabaseWrapper, tables: list[str]) -> list[str]:
    """The statements that make the views, grants and foreign keys again, in a workable order.

    A table with row security gets no grant, which without its policies would show every row.
    """
    with site.cursor() as cursor:
        cursor.execute(_STATEMENTS, [tables])
        return [statement for *_order, statement in cursor.fetchall()]


def make_again(site: BaseDatabaseWrapper, statements: list[str]) -> list[str]:
    """Returns a line for each that fails, since none is worth refusing a restore for."""
    failures = []
    for statement in statements:
        try:
            with transaction.atomic(), site.cursor() as cursor:
                cursor.execute(statement)
        except DatabaseError as failure:
            reason = str(failure).splitlines()[0]
            failures.append(f"This of your own could not be made again ({reason}):\n{statement};")
    return failures


def read_attached(site: BaseDatabaseWrapper) -> dict[str, str]:
    """Each index, trigger and policy, by a key without an index's name, which Django makes up."""
    with site.cursor() as cursor:
        cursor.execute(_ATTACHED)
        return {re.sub(r"INDEX \S+", "INDEX", each, count=1): each for (each,) in cursor}


def name_lost(before: dict[str, str], after: dict[str, str]) -> list[str]:
    """They are not made again, since nothing tells a host's from those of another release."""
    lost = sorted(before[key] for key in before.keys() - after)
    return [f"This went with the old tables. If it is yours, set it again:\n{x}" for x in lost]
