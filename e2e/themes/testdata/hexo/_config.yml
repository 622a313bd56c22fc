title: A blog
url: http://blog.test
permalink: :title/
