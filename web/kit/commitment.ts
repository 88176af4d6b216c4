import "./commitment.css";
import { type Child, div, html } from "./dom.ts";

/** A commitment or a disclosure under its name, if there is one. */
export const commitment = (name: string, value: string | undefined): Child =>
  value && div("commitment", name, html("code", {}, value));
