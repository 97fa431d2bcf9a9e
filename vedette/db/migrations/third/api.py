from vedette.db.migrations.third import alert_numbers


def upgrade() -> None:
    alert_numbers.upgrade()
