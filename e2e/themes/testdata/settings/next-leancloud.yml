leancloud_visitors:
  enable: true
  app_id: tally
  app_key: tally
  server_url: http://tally.test
