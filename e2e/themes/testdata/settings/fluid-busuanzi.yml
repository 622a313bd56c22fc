footer:
  statistics:
    enable: true
    source: busuanzi
post:
  meta:
    views:
      enable: true
      source: busuanzi
static_prefix:
  busuanzi: http://tally.test/
  jquery: /npm/jquery/dist/
  bootstrap: /npm/bootstrap/dist/
# These would need more libraries.
fun_features:
  progressbar:
    enable: false
  typing:
    enable: false
