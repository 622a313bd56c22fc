SNIPPET
pjax:
  enable: true
