"""The typed tables of a member's view."""

from vedette.analytics.table_names import tables_of
from vedette.analytics.warehouse import open_warehouse
from vedette.config.load import load_config
from vedette.core.domain import Role
from vedette.engine.startup import open_project
from vedette.users.views import view_of


def test_they_start_at_the_member_s_own_watch_of_a_shared_page(project, ann, bob, shop):
    for dollars, joining in ((10, ann), (12, None), (13, bob), (14, None)):
        shop.price(dollars)
        project.wait(hours=2)
        project.run()
        if joining:
            joining.watch(shop.url)
            project.run()

    def seen(user):
        with open_project(load_config(project.path), project.now) as whole:
            view = view_of(whole, Role.MEMBER, user)
            with open_warehouse(view, tables_of(view.config)) as warehouse:
                counts = {str(table): loaded.rows for table, loaded in warehouse.tables.items()}
                with warehouse.select("select _version, body[-2:] from history.news order by _valid_from") as result:
                    return counts, result.fetchall()

    assert seen("ann")[1] == [(1, "10"), (2, "12"), (3, "13"), (4, "14")]
    counts = {"mirror.news": 1, "history.news": 2, "verdicts.news": 1, "backfills.news": 0}
    assert seen("bob") == (counts, [(1, "13"), (2, "14")])
