"""The operations that manage watches, called as a server calls them: on the project as it stands."""

from vedette.config.load import load_config
from vedette.core.domain import Role
from vedette.engine.startup import open_project
from vedette.operations.audit_log import Actor
from vedette.operations.manage import briefings, cards, destinations, inputs, preview, watches


def priced(price, more=""):
    return f"<html><head>{more}</head><body><main><h1>Kettle</h1><p id=price>{price} euros</p><p>Of steel</main>"


class Manager:
    def __init__(self, workspace, name="root", role=Role.ADMIN):
        self.workspace, self.actor = workspace, Actor(name, role=role)

    def call(self, operation, *arguments):
        with open_project(load_config(self.workspace.path), self.workspace.now) as project:
            return operation(project, self.actor, *arguments)

    def preview(self, url, **fields):
        return self.call(preview.preview, inputs.Address.of({"url": url, **fields}))

    def watch(self, url, **fields):
        return self.call(watches.create_watch, inputs.NewWatch.of({"url": url, **fields})).card

    def change(self, name, **fields):
        return self.call(watches.change_watch, name, inputs.WatchChange.of(fields)).card

    def remove(self, name, revision=None):
        return self.call(watches.remove_watch, name, revision)

    def watches(self):
        return self.call(cards.list_watches)

    def destination(self, **fields):
        return self.call(destinations.create_destination, inputs.NewDestination.of(fields)).card

    def change_destination(self, name, **fields):
        return self.call(destinations.change_destination, name, inputs.DestinationChange.of(fields)).card

    def briefing(self, cron, **fields):
        return self.call(briefings.create_briefing, inputs.NewBriefing.of({"cron": cron, **fields})).card


def manager_of(workspace, role, **members):
    workspace.configure(members={"allow_private": True, **members})
    return Manager(workspace, "ana", Role(role))
