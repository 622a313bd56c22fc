web_analytics:
  enable: true
  leancloud:
    app_id: tally
    app_key: tally
    server_url: http://tally.test
footer:
  statistics:
    enable: true
    source: leancloud
post:
  meta:
    views:
      enable: true
      source: leancloud
static_prefix:
  jquery: /npm/jquery/dist/
  bootstrap: /npm/bootstrap/dist/
# These would need more libraries.
fun_features:
  progressbar:
    enable: false
  typing:
    enable: false
