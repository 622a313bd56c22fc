export const posts = [
  { slug: "hello", title: "Hello" },
  { slug: "node.js", title: "Node" },
  { slug: "茶", title: "Tea" },
];
