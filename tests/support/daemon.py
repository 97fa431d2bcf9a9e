"""What Dagster's daemon does with sensors and automation conditions, a tick at a time and in this process."""

import dagster as dg


class Daemon:
    def __init__(self, instance, load):
        self.instance, self._load = instance, load
        self.restart()
        self._cursors = {}
        self._conditions = dg.evaluate_automation_conditions(self.definitions, instance).cursor

    def restart(self):
        self.definitions = self._load()

    def tick(self, marts=False):
        """Gives the keys of the assets that their own automation started, after it has run them."""
        for sensor in (each for each in self.definitions.sensors if each.name.endswith("_due_work")):
            cursor = self._cursors.get(sensor.name)
            context = dg.build_sensor_context(instance=self.instance, definitions=self.definitions, cursor=cursor)
            result = sensor.evaluate_tick(context)
            self._cursors[sensor.name] = result.cursor
            for event in result.asset_events:
                self.instance.report_runless_asset_event(event)
            for request in result.run_requests:
                if marts or not request.job_name.endswith("_marts"):
                    job = self.definitions.resolve_job_def(request.job_name)
                    tags = {**request.tags, "dagster/sensor_name": sensor.name}
                    job.execute_in_process(instance=self.instance, asset_selection=request.asset_selection, tags=tags)
        evaluated = dg.evaluate_automation_conditions(self.definitions, self.instance, cursor=self._conditions)
        self._conditions = evaluated.cursor
        started = [each.key for each in evaluated.results if not each.true_subset.is_empty]
        if started:
            self.materialize(*started)
        return [key.to_user_string() for key in started]

    def settle(self, marts=False):
        """A change that nobody reported takes two ticks."""
        return [key for _ in range(3) for key in self.tick(marts)]

    def materialize(self, *keys):
        job = self.definitions.resolve_implicit_global_asset_job_def()
        return job.execute_in_process(
            instance=self.instance, asset_selection=list(map(dg.AssetKey.from_coercible, keys))
        )

    def latest(self, key):
        event = self.instance.get_latest_materialization_event(dg.AssetKey.from_user_string(key))
        return event and event.asset_materialization
