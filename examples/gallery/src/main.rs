//! The gallery in a window, or a picture of it in each theme and language.

use gallery::{Gallery, SIZE};
use kelapa::app::{Error, Headless, Window, launch};
use kelapa::{InputEvent, Phase};

fn tour(run: &mut Headless<Gallery>) -> Result<(), Error> {
    for (theme, theme_name) in ["dark", "light"].into_iter().enumerate() {
        for (language, language_name) in ["english", "arabic", "chinese"].into_iter().enumerate() {
            run.click_on(&format!("theme/{theme}"))?;
            run.click_on("language")?;
            run.click_on(&format!("language/{language}"))?;
            run.advance(0.2)?;
            let save = run.locate("save")?[0];
            run.input(InputEvent::mouse(Phase::Move, save))?;
            run.advance(0.8)?;
            run.shot(&format!("{theme_name}-{language_name}"))?;
        }
        run.click_on("language")?;
        run.advance(0.2)?;
        run.shot(&format!("{theme_name}-menu"))?;
        run.click_on("language/0")?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    launch(Window::new("Kelapa's controls", SIZE), Gallery::new, tour)
}
