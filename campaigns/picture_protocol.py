"""What the server and `picture_decoder` agree on, so that the server need not import Pillow."""

KEEP = "keep"  # the argument that passes on a picture which the decoder could have written
REFUSED = 3  # the exit status when a refusal is written instead of the picture

DAMAGED = "That picture is damaged or cut short. Try saving it again."
TOO_MUCH_WORK = "That picture takes too much work to read. Save it again as a plain JPEG or PNG."


def most_bytes_at(side: int) -> int:
    """Return an upper bound on the size of a file that the decoder writes."""
    return 3 * side * side
