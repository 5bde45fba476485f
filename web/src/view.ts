/** The state of a tab as text, just as it was typed. */
export type Fields = Record<string, string | undefined>;

/** A view calls this after each change. It says if a button has replaced something, which is then kept. */
export type Changed = (change?: { replaces: boolean }) => void;

/** One tab of the page. */
export interface View {
  /** Its state, valid or not, for a link and for its draft. */
  fields(): Fields;
  /** What its draft keeps and a link does not. */
  extras?(): Fields;
  /** A few words by which to know its draft. */
  title(): string;
  /**
   * Takes a state, with the example's for what that leaves out. Bad text goes into its field, to be fixed. For a
   * bad value that has no field, it throws and changes nothing.
   */
  open(fields: Fields, extras: Fields): void;
  /** Called when the view was shown or hidden. */
  show?(shown: boolean): void;
}
