/** A running application on a loopback port that the system assigned. */
export interface RealSite extends AsyncDisposable {
  origin: string;
  close: () => Promise<void>;
}
