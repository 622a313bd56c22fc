const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";

/** The language of the words: the first of the browser's that the dashboard has. */
export const language = /^zh/i.test(preferred) ? "zh-CN" : "en";

/** How numbers and dates are written. English keeps the browser's region, so that London reads "4 Jan". */
export const locale = language === "en" ? preferred : language;
