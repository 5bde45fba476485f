declare module "*.css";

declare module "*.toml" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*/caller.cjs" {
  interface Runtime {
    run(code: string): unknown;
    print(text: string): void;
    complaint(error: unknown): string;
  }
  type Respond = (request: string) => { value: string; message: string; status: number };
  export default function caller(source: string, runtime: Runtime): Respond;
}
