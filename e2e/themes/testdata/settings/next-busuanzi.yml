busuanzi_count:
  enable: true
pjax: true
vendors:
  busuanzi: http://tally.test/busuanzi.pure.mini.js
  pjax: /npm/@next-theme/pjax/pjax.min.js
