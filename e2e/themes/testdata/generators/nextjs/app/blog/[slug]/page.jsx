import { posts } from "../../posts";
import { Tally } from "../../tally";

export const generateStaticParams = () => posts.map(({ slug }) => ({ slug }));

async function postOf(params) {
  const slug = decodeURIComponent((await params).slug);
  return posts.find((post) => post.slug === slug);
}

export const generateMetadata = async ({ params }) => ({ title: (await postOf(params)).title });

export default async function Post({ params }) {
  const post = await postOf(params);
  const { slug } = post;
  return (
    SNIPPET
  );
}
