/** The numbers as Busuanzi names them, such as site_pv. */
type Figures = Record<string, number>;

/** The globals that themes call after a PJAX move. */
declare var bszCaller: { fetch(url: string, callback: (figures: Figures) => void): Promise<void> };
declare var bszTag: { texts(figures: Figures): void; shows(): void; hides(): void };
