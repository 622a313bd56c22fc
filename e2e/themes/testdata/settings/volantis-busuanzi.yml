SNIPPET
      pjax: /npm/pjax/pjax.min.js
      # Any stylesheet will do.
      fontawesome: /npm/bootstrap/dist/css/bootstrap-reboot.css
