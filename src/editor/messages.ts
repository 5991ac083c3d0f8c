export interface Notice {
  text: string;
  /** A warning stays until it is dismissed. */
  kind: 'news' | 'refusal' | 'warning';
}

export interface Question {
  title: string;
  text: string;
  choices: readonly string[];
  /** `null` cancels. */
  answer(this: void, choice: string | null): void;
}

const NOTICE_MS = 5000;

/** What the editor has to say to its user, and to ask. */
export class Messages {
  notice: Notice | null = null;
  question: Question | null = null;
  /** What it is busy with. */
  doing: string | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** @internal */
  constructor(private readonly onChange: () => void) {}

  tell(text: string): void {
    this.show({ text, kind: 'news' });
  }

  refuse(text: string): void {
    this.show({ text, kind: 'refusal' });
  }

  warn(text: string): void {
    this.show({ text, kind: 'warning' });
  }

  dismiss(): void {
    this.show(null);
  }

  /** Gives the choice that was made, or `null`. */
  ask(title: string, text: string, choices: readonly string[]): Promise<string | null> {
    this.question?.answer(null);
    return new Promise((settle) => {
      const answer = (choice: string | null): void => {
        this.question = null;
        this.onChange();
        settle(choice);
      };
      this.question = { title, text, choices, answer };
      this.onChange();
    });
  }

  /** @internal Waits until that can have been painted, since the work may then hold the page. */
  async busy(doing: string | null): Promise<void> {
    this.doing = doing;
    this.onChange();
    if (doing) await new Promise((done) => setTimeout(done, 40));
  }

  private show(notice: Notice | null): void {
    clearTimeout(this.timer);
    this.notice = notice;
    if (notice && notice.kind !== 'warning') {
      this.timer = setTimeout(() => this.dismiss(), NOTICE_MS);
    }
    this.onChange();
  }
}
