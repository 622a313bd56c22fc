// Where the reader came from, for the widget and the Busuanzi script.

/**
 * Returns the host of the page that led to this document, or "" if the browser names none. Returns undefined
 * if the visit only goes on: after a link within the site, or a reload or Back, which keep the old referrer.
 */
export const referringHost = () => {
  const { referrer } = document;
  const host = referrer && new URL(referrer).hostname;
  // Type 0 is any load but a reload, Back or Forward. The newer API for this takes bytes that neither script has.
  if (!performance.navigation.type && host !== location.hostname) return host;
};
