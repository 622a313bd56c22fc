pjax:
  enable: true
CDN:
  option:
    busuanzi: http://tally.test/busuanzi.pure.mini.js
    pjax: /npm/pjax/pjax.min.js
