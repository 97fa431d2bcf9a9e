"""Snapshots as people keep them, and a project's history in a form that can be compared."""

import os
import subprocess
from contextlib import closing

import sqlalchemy as sa

from vedette.config.load import load_config
from vedette.db.database import Database, database_url
from vedette.db.items import OF_ITEM, with_items
from vedette.db.tables import object_versions, objects


def git(repository, *arguments, at="2020-01-01T00:00:00Z", committed_at=None):
    repository.mkdir(exist_ok=True)
    times = {"GIT_AUTHOR_DATE": at, "GIT_COMMITTER_DATE": committed_at or at}
    own = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", **times}
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *who, *arguments], cwd=repository, env=own, check=True, capture_output=True)


def commit(repository, at, files, **options):
    """None as a file's content removes it."""
    git(repository, "init", "--initial-branch=main")
    for name, content in files.items():
        path = repository / name
        path.parent.mkdir(exist_ok=True)
        path.unlink() if content is None else path.write_text(content)
    git(repository, "add", "--all")
    git(repository, "commit", "--allow-empty", "--message=Update", at=at, **options)


def history(project):
    """Each version's row with its item, by object and then in order."""
    versions = sa.select(*object_versions.c["version", "change", "silent", "seen_at"], *OF_ITEM)
    versions = versions.join_from(object_versions, objects).order_by(objects.c.external_id, object_versions.c.version)
    with closing(Database(database_url(load_config(project.path)))) as database, database.read() as connection:
        return list(with_items(connection, versions))


def told(project, *, numbers=True):
    return [
        (item.id, *[row.version] * numbers, row.change, row.silent, row.seen_at.date().isoformat(), item.content_hash)
        for row, item in history(project)
    ]


def story(project, external_id):
    return [
        (row.version, row.change, row.seen_at.date().isoformat(), item.title)
        for row, item in history(project)
        if item.id == external_id
    ]
