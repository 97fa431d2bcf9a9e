from vedette.workflows.steps.base import open_step as open_step
