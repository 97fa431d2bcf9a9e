type: dagster_dbt.DbtProjectComponent

attributes:
  project: "{{ context.project_root }}/dbt"
  translation:
    key: "{{ 'support/' ~ node.name if node.resource_type == 'model' else spec.key.to_user_string() }}"
    group_name: reports
    automation_condition: "{{ dg.AutomationCondition.eager() }}"
