/** The numbers as Busuanzi names them. page_uv is soxft/busuanzi's. */
type Figures = Record<"site_pv" | "site_uv" | "page_pv" | "page_uv", number>;

/** The globals that themes call after a PJAX move. */
interface Window {
  bszCaller?: { fetch(url: string, callback: (figures: Figures) => void): Promise<void> };
  bszTag?: { texts(figures: Partial<Figures>): void; shows(): void; hides(): void };
}
