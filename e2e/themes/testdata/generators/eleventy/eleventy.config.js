import { byPopularity } from "./popular.js";

export default (eleventy) => {
  eleventy.addCollection("popular", (all) => byPopularity(all.getFilteredByTag("posts"), (post) => `/blog${post.url}`));
};

export const config = { pathPrefix: "/blog/", dir: { output: "public" } };
