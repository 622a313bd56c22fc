export default {
  title: "A blog",
  base: "/blog/",
  // SNIPPET
};
