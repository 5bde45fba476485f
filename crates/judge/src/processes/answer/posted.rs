//! What a post or a link says of its code.

use niblick_formats::post::{Claim, Heading, Post};

#[derive(Clone, Debug)]
pub(super) struct Posted {
    pub heading: Heading,
    /// Whether the header and the footer are the link's own, which a function is called without.
    pub has_link_header: bool,
    pub has_link_footer: bool,
    /// Whether the link runs other code than the post shows.
    pub link_differs: bool,
}

impl Posted {
    pub fn of(post: &Post) -> Self {
        let link = post.link.as_ref();
        Self {
            heading: post.heading.clone(),
            has_link_header: link.is_some_and(|link| !link.header.is_empty()),
            has_link_footer: link.is_some_and(|link| !link.footer.is_empty()),
            link_differs: link.is_some_and(|link| link.code.trim_end() != post.code.trim_end()),
        }
    }

    /// Sentences on what is untrue in the post, given its code's real size.
    pub fn remarks(&self, bytes: usize, characters: usize) -> Vec<String> {
        let claim = match self.heading.claim {
            Some(Claim::Bytes(claimed)) => Some((claimed, bytes, "byte")),
            Some(Claim::Characters(claimed)) => Some((claimed, characters, "character")),
            _ => None,
        };
        let untrue = claim.filter(|(claimed, real, _)| claimed != real).map(|(claimed, real, unit)| {
            let plural = if claimed == 1 { "" } else { "s" };
            format!("The post claims {claimed} {unit}{plural}, but its code has {real}.")
        });
        let differs = "The link holds other code than the post shows. The post's code counts.";
        untrue.into_iter().chain(self.link_differs.then(|| differs.into())).collect()
    }
}
