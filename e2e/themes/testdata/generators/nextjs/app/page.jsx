import Link from "next/link";
import { PopularPosts } from "./popular-posts";
import { posts } from "./posts";
import { Tally } from "./tally";

export const metadata = { title: "A blog" };

export default function Home() {
  return (
    <>
      SNIPPET
      <PopularPosts posts={posts} />
    </>
  );
}
