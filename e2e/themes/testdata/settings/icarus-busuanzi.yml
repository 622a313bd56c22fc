SNIPPET
  pjax: true
providers:
  cdn: /npm/${ package }/${ filename }
