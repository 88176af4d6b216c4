import "./shell/base.css";
import { start } from "./shell/app.ts";

void start();
