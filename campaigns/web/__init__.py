"""What the views of every app share: seat authentication, forms, responses and throttling."""
